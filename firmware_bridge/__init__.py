"""The wire protocol, the serial link and the microcontroller's firmware."""
