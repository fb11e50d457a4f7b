"""Small programs that call a library and print its score. The peers' ones run in the peers' environment."""
