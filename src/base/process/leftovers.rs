//! What a process that must end at once, without unwinding, needs to know: the temporary files and
//! programs that it would leave behind, and the case that it was working on.

use std::cell::Cell;
use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Bytes set aside so that removing things works when memory has run out. They are never touched.
const RESERVE: usize = 1 << 20;

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Leftover {
    File(PathBuf),
    Folder(PathBuf),
    #[cfg(unix)]
    Group(rustix::process::Pid),
}

struct List {
    leftovers: Vec<Leftover>,
    reserve: Vec<u8>,
}

static LIST: Mutex<List> = Mutex::new(List { leftovers: Vec::new(), reserve: Vec::new() });

thread_local! {
    static CASE: Cell<usize> = const { Cell::new(0) };
}

/// Notes that this thread now works on `case`, from 1, or on none if it is 0. It costs one store.
#[inline]
pub(crate) fn working_on(case: usize) {
    CASE.set(case);
}

pub(crate) fn current_case() -> Option<usize> {
    Some(CASE.get()).filter(|&case| case > 0)
}

/// An `item` that [`remove_leftovers`] knows of, for as long as this lives.
pub(crate) struct Listed<T> {
    pub item: T,
    /// It comes second, so that it is dropped after the item has removed itself.
    _entry: Entry,
}

struct Entry(Leftover);

impl<T> Listed<T> {
    /// Creates the item and lists it in one step, so that no other thread can end in between.
    pub(crate) fn create(
        create: impl FnOnce() -> io::Result<T>,
        describe: impl FnOnce(&T) -> Leftover,
    ) -> io::Result<Self> {
        let mut list = list();
        list.reserve.reserve(RESERVE);
        let item = create()?;
        let leftover = describe(&item);
        list.leftovers.push(leftover.clone());
        Ok(Self { item, _entry: Entry(leftover) })
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        list().leftovers.retain(|leftover| *leftover != self.0);
    }
}

fn list() -> MutexGuard<'static, List> {
    LIST.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills and deletes all that is listed. The caller must then end the process: from here on, any
/// thread that lists or drops an item waits for ever.
pub(crate) fn remove_leftovers() {
    // This very thread may hold the lock, so it is not waited for without end.
    let lock = |_| LIST.try_lock().map_err(|_| std::thread::sleep(Duration::from_millis(10))).ok();
    let Some(mut list) = (0..100).find_map(lock) else { return };
    list.reserve = Vec::new();
    // The newest first: a program goes before the folder that it writes to.
    for leftover in list.leftovers.iter().rev() {
        let _ = match leftover {
            Leftover::File(path) => std::fs::remove_file(path),
            Leftover::Folder(path) => std::fs::remove_dir_all(path),
            #[cfg(unix)]
            Leftover::Group(id) => {
                rustix::process::kill_process_group(*id, rustix::process::Signal::KILL)
                    .map_err(io::Error::from)
            }
        };
    }
    std::mem::forget(list);
}
