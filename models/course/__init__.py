"""An antibody's whole course as the clinic reads it, whether or not it falls."""
