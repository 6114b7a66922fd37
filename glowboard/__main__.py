from glowboard.cli import main

main()
