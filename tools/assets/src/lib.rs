//! The sources of the games' art and music, and the builder of data/.
