//! Windows's job objects, which end their processes when the last handle to them closes.

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::{io, ptr};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject,
};

pub(super) struct Job(OwnedHandle);

fn check(succeeded: bool) -> io::Result<()> {
    if succeeded { Ok(()) } else { Err(io::Error::last_os_error()) }
}

impl Job {
    pub(super) fn new() -> io::Result<Self> {
        // SAFETY: both arguments may be null.
        let handle = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
        check(!handle.is_null())?;
        // SAFETY: the handle is new, and nothing else closes it.
        let job = Self(unsafe { OwnedHandle::from_raw_handle(handle) });
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (address, size) = (ptr::from_ref(&limits).cast(), size_of_val(&limits) as u32);
        // SAFETY: the call reads `limits`, which is of the type that its class names.
        let is_set = unsafe {
            SetInformationJobObject(handle, JobObjectExtendedLimitInformation, address, size)
        };
        check(is_set != 0).map(|()| job)
    }

    /// Takes in a process, and all that it starts from now on.
    pub(super) fn add(&self, process: RawHandle) -> io::Result<()> {
        // SAFETY: the call touches no memory of ours, and fails on a bad handle.
        check(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process) } != 0)
    }
}
