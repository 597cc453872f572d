//! Bub, a bubble shooter for one or two players, on the virtual PC.
