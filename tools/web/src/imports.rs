//! The functions of `page/stacks.ts`. No other file here needs `unsafe`.
#![allow(unsafe_code)]

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Gives the length of the answer, or -1 for none.
    #[link_name = "request"]
    fn send(json: *const u8, json_length: usize, bytes: *const u8, length: usize) -> isize;
    /// Copies the last answer.
    fn answer(to: *mut u8);
    /// Gives the number of a new stack, which will begin with `run_task`.
    pub safe fn new_stack() -> u32;
    /// Returns when some stack switches back. One that ends switches to stack 0.
    pub safe fn switch_to(stack: u32);
}

pub fn request(json: &[u8], bytes: &[u8]) -> Option<Vec<u8>> {
    // SAFETY: the page only reads the two slices.
    let length = unsafe { send(json.as_ptr(), json.len(), bytes.as_ptr(), bytes.len()) };
    let mut contents = vec![0; usize::try_from(length).ok()?];
    // SAFETY: it writes as many bytes as it has just said.
    unsafe { answer(contents.as_mut_ptr()) };
    Some(contents)
}

#[unsafe(no_mangle)]
extern "C" fn run_task() {
    crate::stacks::run_task();
}
