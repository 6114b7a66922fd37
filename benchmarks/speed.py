"""The controller's speed and size, in one run.

python -m benchmarks.speed
"""

from benchmarks import footprint, latency


def main() -> None:
    latency.main()
    print()
    footprint.main()


if __name__ == "__main__":
    main()
