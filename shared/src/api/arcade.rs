//! The arcade itself.

bodies! {
    /// What the host says of the arcade.
    pub struct Arcade {
        pub name: Option<String>,
        /// Plain text, such as the rules, a note on privacy and whom to contact.
        pub about: Option<String>,
        /// Only if the arcade is private: a `join_key` that is good for a week. A link carries it as `#pass=…`.
        pub pass: Option<String>,
    }
}
