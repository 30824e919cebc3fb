"""Results as documents, web pages, CSV tables and JUnit XML."""
