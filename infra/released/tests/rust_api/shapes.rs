//! Claims about released items. The compiler checks all but the last.

/// Each type has these traits, and can be shared between threads.
macro_rules! implements {
    ($($subject:ty),+ => $($bounds:tt)*) => {
        const _: () = {
            const fn holds<T: Send + Sync + Unpin + $($bounds)*>() {}
            $(holds::<$subject>();)+
        };
    };
}

/// Each function or constant has exactly this type.
macro_rules! signatures {
    ($($item:path: $signature:ty;)+) => {
        $(const _: $signature = $item;)+
    };
}

/// Each field is public, and has exactly this type. A raw pointer allows no deref coercion.
macro_rules! fields {
    ($subject:ty { $($field:tt: $kind:ty),+ $(,)? }) => {
        const _: fn(&$subject) = |it| {
            $(let _: *const $kind = &raw const it.$field;)+
        };
    };
}

/// Each async method takes these arguments, and its future can move between threads.
macro_rules! async_signatures {
    ($subject:ty { $($method:ident($($name:ident: $kind:ty),*) -> $output:ty;)+ }) => {
        $(const _: fn(&$subject, $($kind),*) = |it, $($name),*| {
            fn yields(_: impl Future<Output = $output> + Send) {}
            yields(it.$method($($name),*));
        };)+
    };
}

/// Awaits a call, which must fail with this error.
macro_rules! assert_refused {
    ($call:expr, $error:pat) => {
        let result = $call.await;
        assert!(matches!(result, Err($error)), "{result:?}");
    };
}
