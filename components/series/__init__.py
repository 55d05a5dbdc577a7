"""One antibody's series: its words, tables and figures."""
