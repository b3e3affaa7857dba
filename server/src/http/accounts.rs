//! `/me`, `/login` and `/logout`: the caller's own account.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher as _, PasswordVerifier as _};
use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use heroboard_shared::api::{ErrorCode, Login, Me, MeChanges, Session};
use heroboard_shared::{PlayerId, construct};
use sha2::{Digest as _, Sha256};
use unicode_normalization::UnicodeNormalization as _;

use super::caller::Caller;
use super::extract::{Acting, Body, Owner, Segment, SignedIn};
use super::{Answer, ApiError, App, AppState, meeting};
use crate::names;
use crate::quotas::Guesser;
use crate::store::{Account, Changes, Preferences};

const PASSWORD_LENGTHS: std::ops::RangeInclusive<usize> = 8..=256;

/// The same password typed on another keyboard may arrive in another Unicode form.
fn password_bytes(password: &str) -> Vec<u8> {
    password.nfkc().collect::<String>().into_bytes()
}

/// Argon2id. It is slow on purpose: call it off the async threads.
pub(crate) fn hash_password(password: &str) -> Result<String, argon2::password_hash::Error> {
    Ok(Argon2::default().hash_password(&password_bytes(password))?.to_string())
}

/// False for a guest.
async fn is_password_of(
    app: &App,
    caller: &Caller,
    guesser: Guesser,
    account: &Account,
    password: String,
) -> Answer<bool> {
    let Some(hash) = account.password_hash.clone() else { return Ok(false) };
    try_password(app, caller, (account.player.id.clone(), guesser), Some(hash), password).await
}

/// With no hash it fails, but as slowly, and within the same limits.
async fn try_password(
    app: &App,
    caller: &Caller,
    key: (PlayerId, Guesser),
    hash: Option<String>,
    password: String,
) -> Answer<bool> {
    let quotas = &app.services.quotas;
    quotas.wrong_passwords.pass(&key)?;
    let verify = move || {
        let Some(hash) = hash else {
            drop(std::hint::black_box(hash_password(&password)));
            return false;
        };
        PasswordHash::new(&hash)
            .is_ok_and(|hash| Argon2::default().verify_password(&password_bytes(&password), &hash).is_ok())
    };
    let is_right = quotas.hashers.run(Some(&caller.payer(None)), verify).await?;
    if is_right {
        quotas.wrong_passwords.refund(&key);
    } else if quotas.all_wrong_passwords.pass(&key.0).is_err() {
        // Many are guessing at this name, so each gets one try where they had a burst.
        quotas.wrong_passwords.charge(&key, f64::MAX);
    }
    Ok(is_right)
}

async fn describe(
    app: &App,
    caller: &Caller,
    Account { player, room, moderator, .. }: Account,
) -> Answer<Json<Me>> {
    let room = match app.services.journal.unsaved_room_of(&player.id).or(room) {
        Some(code) => app.lobby.find(&code).await?.filter(|room| room.summary().seats(&player.id)),
        None => None,
    };
    let (room, messages) = (
        room.map(|room| room.summary().describe(&caller.links)),
        app.services.store.messages(&player.id).await?,
    );
    let invites = meeting::invites(app, caller, &player.id).await?;
    let Preferences { unlisted, refuses_challenges, standby, blocked } =
        app.services.store.preferences(&player.id).await?;
    let standby = standby.as_deref().and_then(meeting::choice_of);
    Ok(Json(construct!(Me {
        player,
        room,
        moderator,
        messages,
        invites,
        standby,
        unlisted,
        refuses_challenges,
        blocked
    })))
}

/// Reads the account again, and tells its rooms and sockets.
async fn announce_change(app: &App, id: &PlayerId) -> Answer<Account> {
    app.player_changed(id).await?.ok_or_else(|| ApiError::internal("a player has vanished"))
}

/// Who am I
#[utoipa::path(get, path = "/me", tag = "account", security(("token" = [])), responses(
    (status = 200, description = "The caller, and the room that they last sat down in", body = Me),
))]
pub(super) async fn get_me(State(app): AppState, caller: Caller, me: SignedIn) -> Answer<Json<Me>> {
    describe(&app, &caller, me.account).await
}

/// Rename, set a password, or choose how to be found
///
/// A password has 8 to 256 characters. Setting one makes a guest an account, and signs out every other token.
#[utoipa::path(patch, path = "/me", tag = "account", security(("token" = [])), request_body = MeChanges, responses(
    (status = 200, description = "The caller as they are now", body = Me),
    (status = 400, description = "`bad_name`, `bad_password`"),
    (status = 403, description = "`wrong_password`, `name_locked`"),
    (status = 409, description = "`name_taken`"),
))]
pub(super) async fn change_me(
    State(app): AppState,
    caller: Caller,
    Acting(me): Acting,
    Body(changes): Body<MeChanges>,
) -> Answer<Json<Me>> {
    let SignedIn { account, token } = &me;
    // A name from before today's rules may be sent back as it is.
    let is_new = |name: &&str| account.player.generated_name || *name != account.player.name;
    let name = changes.name.as_deref().filter(is_new);
    let name = name.map(|name| app.services.limits.blocked_words.own_name(name)).transpose()?;
    if account.name_locked && name.as_ref().is_some_and(|name| name.as_str() != account.player.name) {
        return Err(ApiError::new(
            ErrorCode::NameLocked,
            "a moderator has locked this name, and it cannot be changed",
        ));
    }
    let password_hash = match changes.password {
        Some(password) => {
            Some(new_password_hash(&app, &caller, &me, password, changes.current_password).await?)
        }
        None => None,
    };
    let MeChanges { unlisted, refuses_challenges, .. } = changes;
    let changes = Changes {
        name: name.as_ref(),
        password_hash: password_hash.as_deref(),
        token,
        unlisted,
        refuses_challenges,
    };
    app.services.store.change_player(&account.player.id, changes).await?;
    describe(&app, &caller, announce_change(&app, &account.player.id).await?).await
}

async fn new_password_hash(
    app: &App,
    caller: &Caller,
    SignedIn { account, token }: &SignedIn,
    password: String,
    current: Option<String>,
) -> Answer<String> {
    if !PASSWORD_LENGTHS.contains(&password.chars().count()) {
        return Err(ApiError::new(ErrorCode::BadPassword, "a password has 8 to 256 characters"));
    }
    app.services.quotas.logins.pass(&caller.network)?;
    let (guesser, current) = (Guesser::Token(token.clone()), current.unwrap_or_default());
    if account.password_hash.is_some() && !is_password_of(app, caller, guesser, account, current).await? {
        return Err(ApiError::signed_in(ErrorCode::WrongPassword, "current_password is missing or wrong"));
    }
    let hash =
        app.services.quotas.hashers.run(Some(&caller.payer(None)), move || hash_password(&password)).await?;
    hash.map_err(ApiError::internal)
}

/// Delete my account
///
/// Its name, tokens, records and ratings go for good. Other players' results show `(deleted)` in its place. A banned
/// player may do this too.
#[utoipa::path(delete, path = "/me", tag = "account", security(("token" = [])), responses(
    (status = 204, description = "Deleted"),
))]
pub(super) async fn delete_me(State(app): AppState, Owner(me): Owner) -> Answer<StatusCode> {
    app.services.store.delete_player(&me.player.id).await?;
    announce_change(&app, &me.player.id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Dismiss a message
#[utoipa::path(delete, path = "/me/messages/{id}", tag = "account", security(("token" = [])),
    params(("id" = String, Path)), responses((status = 204, description = "The caller has no such message now")),
)]
pub(super) async fn dismiss_message(
    State(app): AppState,
    Acting(me): Acting,
    Segment(id): Segment,
) -> Answer<StatusCode> {
    app.services.store.dismiss_message(&me.account.player.id, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Sign in
#[utoipa::path(post, path = "/login", tag = "account", request_body = Login, responses(
    (status = 200, description = "The player, and a new token", body = Session),
    (status = 401, description = "`wrong_password`"),
    (status = 403, description = "`banned`"),
))]
pub(super) async fn login(
    State(app): AppState,
    caller: Caller,
    Body(login): Body<Login>,
) -> Answer<Json<Session>> {
    app.services.quotas.logins.pass(&caller.network)?;
    let wrong = || ApiError::new(ErrorCode::WrongPassword, "no account has that name and password");
    let (account, guesser) =
        (app.services.store.account_by_name(&login.name).await?, Guesser::Address(caller.network));
    let Some(account) = account.filter(|account| account.password_hash.is_some()) else {
        // In an open arcade names are public, and a quick answer gives nothing away.
        if app.door.is_some() {
            let nobody = BASE64_STANDARD.encode(Sha256::digest(names::key(&login.name))).into();
            try_password(&app, &caller, (nobody, guesser), None, login.password).await?;
        }
        return Err(wrong());
    };
    if !is_password_of(&app, &caller, guesser, &account, login.password).await? {
        return Err(wrong());
    }
    if let Some(refusal) = account.refusal() {
        return Err(refusal.into());
    }
    let token = app.services.store.sign_in(&account.player.id).await?;
    caller.note_player(&app, &account.player.id).await;
    Ok(Json(construct!(Session { player: account.player, token })))
}

/// Sign out
#[utoipa::path(post, path = "/logout", tag = "account", security(("token" = [])), responses(
    (status = 204, description = "The token is revoked, and its sockets are closed"),
))]
pub(super) async fn logout(State(app): AppState, me: SignedIn) -> Answer<StatusCode> {
    app.services.store.sign_out(&me.account.player.id, &me.token).await?;
    announce_change(&app, &me.account.player.id).await?;
    Ok(StatusCode::NO_CONTENT)
}
