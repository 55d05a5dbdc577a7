"""Results in words, as plain text: whoever shows it escapes it for the medium."""
