//! Checks the Fluent files against each other, and against the code that uses them.

mod calls;
mod file;

use self::calls::Call;
use self::file::File;
use super::list::LANGUAGES;
use super::translation::NAME;

/// `files` are tags with their sources, the English one first.
fn faults(files: &[(&str, &str)], calls: &[Call]) -> Vec<String> {
    let files: Vec<File> = files.iter().map(|(tag, source)| File::parse(tag, source)).collect();
    let mut faults: Vec<String> = files.iter().flat_map(|file| file.faults.clone()).collect();
    let english = &files[0].texts;
    for Call { place, key, arguments } in calls {
        match english.get(key) {
            None => faults.push(format!("{place}: there is no text {key}")),
            Some(wanted) if wanted != arguments => {
                faults.push(format!("{place}: {key} takes {wanted:?}, and is given {arguments:?}"));
            }
            Some(_) => {}
        }
    }
    let unused = english.keys().filter(|key| *key != NAME && calls.iter().all(|call| call.key != **key));
    faults.extend(unused.map(|key| format!("nothing uses {key}")));
    for File { tag, texts, .. } in &files[1..] {
        for (key, wanted) in english {
            match texts.get(key) {
                None => faults.push(format!("{tag}.ftl lacks {key}")),
                Some(taken) if taken != wanted => {
                    faults.push(format!("{tag}.ftl: {key} takes {taken:?}, and in English {wanted:?}"));
                }
                Some(_) => {}
            }
        }
        let extra = texts.keys().filter(|key| !english.contains_key(*key));
        faults.extend(extra.map(|key| format!("{tag}.ftl has {key}, and English does not")));
    }
    faults
}

fn real_languages() -> Vec<(&'static str, &'static str)> {
    LANGUAGES.iter().filter(|texts| !texts.is_pseudo()).map(|texts| (texts.tag, texts.source)).collect()
}

#[test]
fn every_language_has_just_the_texts_that_the_code_asks_for() {
    let faults = faults(&real_languages(), &calls::in_the_client());
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn every_file_is_in_the_list() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/texts")).unwrap();
    let mut found: Vec<_> = folder.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    let mut listed: Vec<_> = real_languages().iter().map(|(tag, _)| format!("{tag}.ftl")).collect();
    found.retain(|name| name.ends_with(".ftl"));
    found.sort();
    listed.sort();
    assert_eq!(found, listed);
}

#[test]
fn each_kind_of_fault_is_found() {
    let good = "back = Back\nwins = { $name } wins { $n ->\n [one] once\n *[other] often\n}\n";
    let code = r#"const A: Message = message!("back"); fn f() { g(tr!("wins", n, name = h(x, y))) }"#;
    let found = |english: &str, other: &str, code: &str| {
        faults(&[("en", english), ("de", other)], &calls::in_rust("a.rs", code))
    };
    assert_eq!(found(good, good, code), [""; 0]);
    let with = |line: &str| format!("{good}{line}\n");
    for (faults, expected) in [
        (found(good, &good.replace("back = Back", ""), code), "de.ftl lacks back"),
        (found(good, &with("more = More"), code), "de.ftl has more"),
        (found(&with("more = More"), &with("more = More"), code), "nothing uses more"),
        (found(good, good, &code.replace("const", "/* const").replace("; fn", "*/ fn")), "nothing uses back"),
        (found(good, good, &format!(r#"{code} tr!("gone")"#)), "there is no text gone"),
        (found(good, &with("more = { oops"), code), "de.ftl:6:"),
        (found(good, &with("back = Again"), code), "back is there twice"),
        (found(good, &good.replace("Back", "{ -brand }"), code), "back refers to"),
        (found(good, &good.replace("[one]", "[once]"), code), "once is no plural form"),
        (found(good, &good.replace("$name", "$nom"), code), "de.ftl: wins takes"),
        (found(good, good, &code.replace(" n,", "")), "a.rs: wins takes"),
        (found(good, good, &code.replace(" n,", " n, more = 1,")), "a.rs: wins takes"),
    ] {
        assert!(faults.len() == 1 && faults[0].contains(expected), "{expected}: {faults:?}");
    }
}
