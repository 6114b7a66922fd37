"""The controller: tracker, table, scene, journal, panel, computer players, page and command line."""
