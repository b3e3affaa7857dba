//! The pieces that several screens are made of.

pub(super) mod artwork;
pub(super) mod career;
pub(super) mod chooser;
pub(super) mod claim;
pub(super) mod credentials;
pub(super) mod daily_banner;
pub(super) mod farewell;
pub(super) mod help;
pub(super) mod meeting;
pub(super) mod page;
pub(super) mod party_banner;
pub(super) mod podium;
pub(super) mod rating_graph;
pub(super) mod rename;
pub(super) mod report_form;
pub(super) mod runs;
pub(super) mod searcher;
pub(super) mod server_form;
pub(super) mod standing;
pub(super) mod today;
pub(super) mod tournament;
