"""The release. The package's metadata and CMake read it from here."""

__version__ = "1.1.0"
