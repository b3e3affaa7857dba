//! sqlx takes a driver for `Any` only as a whole typed database, of which it then uses the name and the options.
//! This is the rest, which is never called.

use std::borrow::Cow;

use sqlx::error::BoxDynError;
use sqlx::postgres::{PgQueryResult, PgTypeInfo};
use sqlx::{
    Arguments, Column, ColumnIndex, Database, Either, Postgres, Result, Row, SqlStr, Statement, Transaction,
    Value, ValueRef,
};
use sqlx_core::transaction::TransactionManager;

use super::driver::{Connection, Options};

#[derive(Debug, Clone, Default)]
pub(super) struct Driver;

impl Database for Driver {
    const NAME: &'static str = Postgres::NAME;
    const URL_SCHEMES: &'static [&'static str] = Postgres::URL_SCHEMES;

    type Connection = Connection;
    type QueryResult = PgQueryResult;
    type TypeInfo = PgTypeInfo;
    type ArgumentBuffer = ();
    type Arguments = Self;
    type Column = Self;
    type Row = Self;
    type Statement = Self;
    type TransactionManager = Self;
    type Value = Self;
    type ValueRef<'r> = Self;
}

macro_rules! never_called {
    ($([$($signature:tt)*])*) => {$(
        $($signature)* { unreachable!("only `Any` uses this driver") }
    )*};
}

impl sqlx::Connection for Connection {
    type Database = Driver;
    type Options = Options;

    never_called! {
        [async fn close(self) -> Result<()>]
        [async fn close_hard(self) -> Result<()>]
        [async fn ping(&mut self) -> Result<()>]
        [async fn begin(&mut self) -> Result<Transaction<'_, Driver>>]
        [async fn flush(&mut self) -> Result<()>]
        [fn should_flush(&self) -> bool]
        [fn shrink_buffers(&mut self)]
    }
}

impl TransactionManager for Driver {
    type Database = Self;

    never_called! {
        [async fn begin(_: &mut Connection, _: Option<SqlStr>) -> Result<()>]
        [async fn commit(_: &mut Connection) -> Result<()>]
        [async fn rollback(_: &mut Connection) -> Result<()>]
        [fn start_rollback(_: &mut Connection)]
        [fn get_transaction_depth(_: &Connection) -> usize]
    }
}

impl Arguments for Driver {
    type Database = Self;

    never_called! {
        [fn reserve(&mut self, _: usize, _: usize)]
        [fn add<'t, T: sqlx::Encode<'t, Self>>(&mut self, _: T) -> std::result::Result<(), BoxDynError>]
        [fn len(&self) -> usize]
    }
}

impl Column for Driver {
    type Database = Self;

    never_called! { [fn ordinal(&self) -> usize] [fn name(&self) -> &str] [fn type_info(&self) -> &PgTypeInfo] }
}

impl Row for Driver {
    type Database = Self;

    never_called! { [fn columns(&self) -> &[Self]] [fn try_get_raw<I: ColumnIndex<Self>>(&self, _: I) -> Result<Self>] }
}

impl Statement for Driver {
    type Database = Self;

    sqlx_core::impl_statement_query!(Self);
    never_called! {
        [fn into_sql(self) -> SqlStr]
        [fn sql(&self) -> &SqlStr]
        [fn parameters(&self) -> Option<Either<&[PgTypeInfo], usize>>]
        [fn columns(&self) -> &[Self]]
    }
}

impl Value for Driver {
    type Database = Self;

    never_called! { [fn as_ref(&self) -> Self] [fn type_info(&self) -> Cow<'_, PgTypeInfo>] [fn is_null(&self) -> bool] }
}

impl ValueRef<'_> for Driver {
    type Database = Self;

    never_called! { [fn to_owned(&self) -> Self] [fn type_info(&self) -> Cow<'_, PgTypeInfo>] [fn is_null(&self) -> bool] }
}
