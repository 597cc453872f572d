//! What a page must repaint.

/// Reports each sprite that is in only one of two lists, or whose place in their order differs.
pub(crate) fn each<T: PartialEq>(shown: &[T], wanted: &[T], mut changed: impl FnMut(&T)) {
    let mut rest = shown;
    for placed in wanted {
        match rest.iter().position(|old| old == placed) {
            None => changed(placed),
            Some(found) => {
                rest[..found].iter().for_each(&mut changed);
                rest = &rest[found + 1..];
            }
        }
    }
    rest.iter().for_each(changed);
}
