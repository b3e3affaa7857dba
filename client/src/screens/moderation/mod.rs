//! The moderators' screens: the desk with its queue, search and log, and the file of one player.

mod act;
mod act_dialog;
mod app_record;
mod desk;
mod file;
mod log;
mod pieces;
mod reports;
mod search;

pub(super) use app_record::AppRecordDialog;
pub(super) use desk::Desk;
pub(super) use file::FileScreen;
