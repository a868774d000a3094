//! Where the platform wants this program's files.

use directories::ProjectDirs;

/// `None` if the user has no home directory.
pub(crate) fn project() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "Slidesaw")
}
