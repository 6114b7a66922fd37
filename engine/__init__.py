"""Rules, records and evaluation. No I/O, no clock and no hidden randomness."""
