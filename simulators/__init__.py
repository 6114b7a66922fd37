"""Stand-ins for the physical world: hands, switches, microcontroller, LED strip and camera."""
