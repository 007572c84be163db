//! What types, attributes and the other immutable values of a context have in common.

/// A kind of [`Type`](super::Type) or [`Attribute`](super::Attribute), to which `cast` converts.
pub trait Subtype<Base>: Sized {
    /// Converts a value, if it is of this kind.
    fn from_base(base: Base) -> Option<Self>;
}

/// Defines a value that the context keeps once, so that equal ones have one address.
macro_rules! uniqued {
    ($(#[$meta:meta])* $name:ident) => {
        $(#[$meta])*
        #[derive(Clone, Copy)]
        pub struct $name<'c> {
            pub(crate) raw: $crate::raw::$name,
            pub(crate) context: &'c $crate::Context,
        }

        impl<'c> $name<'c> {
            #[inline(always)]
            pub(crate) fn wrap(context: &'c $crate::Context, raw: $crate::raw::$name) -> Self {
                Self { raw, context }
            }

            /// Gives up the handle for use with other things of a context.
            #[inline(always)]
            #[track_caller]
            pub(crate) fn raw_in(self, context: &$crate::Context) -> $crate::raw::$name {
                context.assert_same(self.context);
                self.raw
            }

            #[allow(dead_code, reason = "not every kind is given in lists")]
            #[track_caller]
            pub(crate) fn all_raw_in(list: &[Self], context: &$crate::Context) -> Vec<$crate::raw::$name> {
                // A closure would hide the caller from the panic.
                let mut raws = Vec::with_capacity(list.len());
                for element in list {
                    raws.push(element.raw_in(context));
                }
                raws
            }

            /// Returns the context that owns it.
            #[inline]
            pub fn context(self) -> &'c $crate::Context {
                self.context
            }
        }

        impl PartialEq for $name<'_> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.raw == other.raw
            }
        }

        impl Eq for $name<'_> {}

        impl std::hash::Hash for $name<'_> {
            #[inline]
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.raw.hash(state);
            }
        }

        impl std::fmt::Display for $name<'_> {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.pad(&self.raw.text())
            }
        }

        debug_as_display!($name);
    };
}

/// Gives `Type` and `Attribute` the methods that both have. The documentation is that of `cast`.
macro_rules! base_methods {
    ($(#[$meta:meta])* $name:ident, $table:ident) => {
        $(#[$meta])*
        #[inline]
        pub fn cast<T: Subtype<Self>>(self) -> Option<T> {
            T::from_base(self)
        }

        /// Tells whether it is of a kind.
        #[inline]
        pub fn is<T: Subtype<Self>>(self) -> bool {
            self.cast::<T>().is_some()
        }

        /// Wraps a new one that holds others, unless it is nested too deeply.
        pub(crate) fn nested(context: &'c Context, raw: raw::$name) -> Result<Self> {
            context.check_depth(raw::Part::$name(raw)).map(|()| Self::wrap(context, raw))
        }

        /// Finds one that was made lately, or else makes it.
        #[inline(always)]
        pub(crate) fn recent(
            context: &'c Context,
            key: Option<$crate::recent::Long>,
            make: impl FnOnce() -> Result<Self>,
        ) -> Result<Self> {
            context.memo().$table.try_get(key, || Ok(make()?.raw)).map(|raw| Self::wrap(context, raw))
        }
    };
}

/// Defines a kind of type or attribute, which holds those for which a test of the raw handle is true.
macro_rules! subtype {
    ($(#[$meta:meta])* $name:ident: $base:ident, $test:expr) => {
        $crate::__subtype!($(#[$meta])* $name: $base, |base: $crate::ir::$base| ($test)(base.raw));
    };
}

/// Lets one thing be given where a list is wanted.
macro_rules! single_list {
    ($name:ident => $element:ident) => {
        $crate::__subtype!(@list $name => $element);
    };
}

/// IR is best shown as its text, in a failed assertion too.
macro_rules! debug_as_display {
    ($name:ident) => {
        $crate::__subtype!(@debug $name);
    };
}

/// Defines a kind of type or attribute by a test of its base. Generated code in users' crates calls it too.
#[doc(hidden)]
#[macro_export]
macro_rules! __subtype {
    ($(#[$meta:meta])* $name:ident: $base:ident, $test:expr) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Eq, Hash, PartialEq)]
        pub struct $name<'c>($crate::ir::$base<'c>);

        impl<'c> $crate::ir::Subtype<$crate::ir::$base<'c>> for $name<'c> {
            #[inline]
            fn from_base(base: $crate::ir::$base<'c>) -> Option<Self> {
                ($test)(base).then_some(Self(base))
            }
        }

        impl<'c> std::ops::Deref for $name<'c> {
            type Target = $crate::ir::$base<'c>;

            #[inline]
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl<'c> From<$name<'c>> for $crate::ir::$base<'c> {
            #[inline]
            fn from(value: $name<'c>) -> Self {
                value.0
            }
        }

        impl std::fmt::Display for $name<'_> {
            #[inline]
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                self.0.fmt(formatter)
            }
        }

        $crate::__subtype!(@debug $name);
        $crate::__subtype!(@convert $name: $base);
    };
    // A kind of type or attribute can be given wherever its base can.
    (@convert $name:ident: Type) => {
        impl<'c, K> $crate::ir::IntoAttribute<'c, K> for $name<'c>
        where
            $crate::ir::Type<'c>: $crate::ir::IntoAttribute<'c, K>,
        {
            #[track_caller]
            fn into_attribute(self, target: $crate::ir::Target<'c>) -> $crate::ir::Converted<'c> {
                <$crate::ir::Type as $crate::ir::IntoAttribute<'c, K>>::into_attribute(self.0, target)
            }
        }

        $crate::__subtype!(@list $name => Type);
    };
    (@convert $name:ident: Attribute) => {
        impl<'c, K> $crate::ir::IntoAttribute<'c, K> for $name<'c> {
            #[track_caller]
            fn into_attribute(self, target: $crate::ir::Target<'c>) -> $crate::ir::Converted<'c> {
                $crate::ir::IntoAttribute::<K>::into_attribute(self.0, target)
            }
        }
    };
    (@list $name:ident => $element:ident) => {
        impl<'c> $crate::ir::List<$crate::ir::$element<'c>> for $name<'c> {
            type Of<U> = U;

            #[inline]
            fn into_slice(self) -> impl AsRef<[$crate::ir::$element<'c>]> {
                [self.into()]
            }

            fn arrange<U>(mut items: impl Iterator<Item = U>) -> U {
                items.next().expect("there is an item for each element")
            }
        }
    };
    (@debug $name:ident) => {
        impl std::fmt::Debug for $name<'_> {
            #[inline]
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                std::fmt::Display::fmt(self, formatter)
            }
        }
    };
}
