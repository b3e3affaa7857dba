//! A page of the manual as HTML.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

pub(super) fn to_html(text: &str) -> String {
    let mut events = Vec::from_iter(Parser::new_ext(text, Options::ENABLE_TABLES));
    for at in 0..events.len() {
        let (event, rest) = events[at..].split_first_mut().expect("it is within the list");
        if let Event::Start(Tag::Heading { id, .. }) = event {
            *id = Some(anchor(rest).into());
        }
    }
    let mut page = String::new();
    html::push_html(&mut page, events.into_iter());
    page
}

/// What GitHub calls the heading whose contents come first in `events`, since the manual's links go by that.
fn anchor(events: &[Event<'_>]) -> String {
    let contents = events.iter().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
    let texts = contents.filter_map(|event| {
        if let Event::Text(text) | Event::Code(text) = event { Some(&**text) } else { None }
    });
    let title = String::from_iter(texts).to_lowercase().replace(' ', "-");
    title.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
}
