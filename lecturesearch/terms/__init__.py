"""Key-term extraction. Arrays in, arrays out, no I/O."""

import numpy

from lecturesearch.imports import defer

# SciPy touches all of NumPy's subpackages as it loads, which would add a tenth to a build.
defer(numpy, "f2py", "testing", "polynomial", "ctypeslib")
