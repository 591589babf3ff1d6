//! The temporary files and child programs that exist just now, so that a process which must end
//! without unwinding can still remove them.

use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Bytes set aside so that removing things works when memory has run out. They are never touched.
const RESERVE: usize = 1 << 20;

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Leftover {
    #[cfg(feature = "cli")]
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
#[cfg(feature = "cli")]
pub(crate) fn remove_leftovers() {
    // This very thread may hold the lock, so it is not waited for without end.
    let lock = |_| {
        LIST.try_lock().map_err(|_| std::thread::sleep(std::time::Duration::from_millis(10))).ok()
    };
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
