"""saiten grades answers, and shows how far each grader can be trusted.

`__init__.pyi` lists the public interface. Every other module is internal and may change.
"""

import lazy_loader

__version__ = "0.1.0"

# Imported on first use, so that `saiten --help` and the pytest plugin cost next to nothing.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
