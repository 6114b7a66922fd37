"""Each kind of camera and file that frames come from. `vision.sources` is the way in."""
