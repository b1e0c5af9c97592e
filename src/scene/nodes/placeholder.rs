//! Marked stand-ins: a box for a kind of node that batchlab lacks, and a texture for one that a capture could not read.
