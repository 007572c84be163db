//! The parts of generated code that are the same for every operation and enumeration.

/// Defines the typed handle of an operation.
#[doc(hidden)]
#[macro_export]
macro_rules! __view {
    ($(#[$meta:meta])* $name:ident<$c:lifetime>, $builder:ty, $definition:expr) => {
        $(#[$meta])*
        #[derive(Clone, Copy)]
        pub struct $name<$c>($crate::ir::Instance<$c>);

        impl<$c> $crate::ir::TypedOperation<$c> for $name<$c> {
            type Builder = $builder;

            #[inline(always)]
            fn definition() -> &'static $crate::definition::OperationDefinition {
                &$definition
            }

            #[inline]
            fn wrap(instance: $crate::ir::Instance<$c>) -> Self {
                Self(instance)
            }

            #[inline]
            #[track_caller]
            fn start(context: &$c $crate::Context, location: $crate::ir::Location<$c>) -> $builder {
                <$builder>::new(context, location)
            }
        }

        impl<$c> ::std::ops::Deref for $name<$c> {
            type Target = $crate::ir::OperationRef<$c>;

            #[inline]
            fn deref(&self) -> &Self::Target {
                self.0.operation()
            }
        }

        impl ::std::fmt::Debug for $name<'_> {
            #[inline]
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter) -> ::std::fmt::Result {
                ::std::fmt::Debug::fmt(self.0.operation(), formatter)
            }
        }
    };
}

/// Defines an enumeration. Its variants have no numbers of their own, since two cases may share one.
#[doc(hidden)]
#[macro_export]
macro_rules! __enumeration {
    ($(#[$meta:meta])* $name:ident($width:literal) { $($case:ident = $number:literal, $keyword:literal;)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
        pub enum $name {
            $(#[doc = concat!("`", $keyword, "`")] $case,)*
        }

        impl $crate::ir::Enumeration for $name {
            const DEFINITION: &'static $crate::definition::EnumerationDefinition =
                &$crate::definition::EnumerationDefinition {
                    name: stringify!($name),
                    width: $width,
                    separator: ::std::option::Option::None,
                    cases: &[$(($number, $keyword)),*],
                };

            #[inline]
            fn number(self) -> u64 {
                match self {
                    $(Self::$case => $number,)*
                }
            }

            #[inline]
            #[allow(unreachable_patterns)]
            fn from_number(number: u64) -> ::std::option::Option<Self> {
                match number {
                    $($number => ::std::option::Option::Some(Self::$case),)*
                    _ => ::std::option::Option::None,
                }
            }
        }

        $crate::__display_case!($name);
    };
}

/// Defines a set of bit flags.
#[doc(hidden)]
#[macro_export]
macro_rules! __flags {
    ($(#[$meta:meta])* $name:ident($width:literal, $separator:literal) { $($case:ident = $number:literal, $keyword:literal;)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
        pub struct $name(u64);

        impl $name {
            $(#[doc = concat!("`", $keyword, "`")] pub const $case: Self = Self($number);)*

            /// Tells whether all of the other's flags are set.
            #[inline]
            pub fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }
        }

        impl $crate::ir::Enumeration for $name {
            const DEFINITION: &'static $crate::definition::EnumerationDefinition =
                &$crate::definition::EnumerationDefinition {
                    name: stringify!($name),
                    width: $width,
                    separator: ::std::option::Option::Some($separator),
                    cases: &[$(($number, $keyword)),*],
                };

            #[inline]
            fn number(self) -> u64 {
                self.0
            }

            #[inline]
            fn from_number(number: u64) -> ::std::option::Option<Self> {
                (number & !(0 $(| $number)*) == 0).then_some(Self(number))
            }
        }

        impl ::std::ops::BitOr for $name {
            type Output = Self;

            #[inline]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl ::std::ops::BitAnd for $name {
            type Output = Self;

            #[inline]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        $crate::__display_case!($name);
    };
}

/// Shows a case as IR spells it.
#[doc(hidden)]
#[macro_export]
macro_rules! __display_case {
    ($name:ident) => {
        impl ::std::fmt::Display for $name {
            #[inline]
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter) -> ::std::fmt::Result {
                use $crate::ir::Enumeration;
                $crate::ir::write_case(<Self as Enumeration>::DEFINITION, self.number(), formatter)
            }
        }
    };
}
