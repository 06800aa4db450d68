"""Sufficient dimension reduction: find the few combinations of X that carry what X says of y."""

import lazy_loader

# The public names are listed in __init__.pyi and imported on first use, so that `svmir --help`
# does not wait for the numeric stack.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

__version__ = "0.2.0"
