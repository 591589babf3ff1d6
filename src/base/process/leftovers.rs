//! The temporary files and child programs that exist just now, so that a process which must end
//! without unwinding can still remove them.

use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Bytes set aside so that removing things works when memory has run out. They are never touched.
const RESERVE: usize = 1 << 20;

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Leftover {
    File(PathBuf),
    Folder(PathBuf),
    #[cfg(unix)]
    Group(rustix::process::Pid),
}

struct Registry {
    leftovers: Vec<Leftover>,
    reserve: Vec<u8>,
}

static REGISTRY: Mutex<Registry> =
    Mutex::new(Registry { leftovers: Vec::new(), reserve: Vec::new() });

/// An `item` that [`remove_leftovers`] knows of, for as long as this lives.
pub(crate) struct Registered<T> {
    pub item: T,
    /// It comes second, so that it is dropped after the item has removed itself.
    _registration: Registration,
}

struct Registration(Leftover);

impl<T> Registered<T> {
    /// Creates the item and registers it in one step, so that no other thread can end in between.
    pub(crate) fn create(
        create: impl FnOnce() -> io::Result<T>,
        describe: impl FnOnce(&T) -> Leftover,
    ) -> io::Result<Self> {
        let mut registry = registry();
        registry.reserve.reserve(RESERVE);
        let item = create()?;
        let leftover = describe(&item);
        registry.leftovers.push(leftover.clone());
        Ok(Self { item, _registration: Registration(leftover) })
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        registry().leftovers.retain(|leftover| *leftover != self.0);
    }
}

fn registry() -> MutexGuard<'static, Registry> {
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills and deletes all that is registered. The caller must then end the process: from here on, any
/// thread that registers or drops an item waits for ever.
pub(crate) fn remove_leftovers() {
    // This very thread may hold the lock, so it is not waited for without end.
    let lock = |_| {
        REGISTRY
            .try_lock()
            .map_err(|_| std::thread::sleep(std::time::Duration::from_millis(10)))
            .ok()
    };
    let Some(mut registry) = (0..100).find_map(lock) else { return };
    registry.reserve = Vec::new();
    // The newest first: a program goes before the folder that it writes to.
    for leftover in registry.leftovers.iter().rev() {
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
    std::mem::forget(registry);
}
