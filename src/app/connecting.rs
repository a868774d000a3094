//! Turning the window's callbacks into typed inputs.

/// Connects callbacks of a global to `send`, each through the input that it stands for.
macro_rules! forward {
    ($global:expr, $send:expr, { $($callback:ident($($argument:ident),*) => $input:expr;)* }) => {$({
        let send = $send.clone();
        $global.$callback(move |$($argument),*| send($input));
    })*};
}
pub(super) use forward;

/// A way for a part to send its own inputs, each as an input of the whole.
pub(super) fn wrapped<Part: 'static, Whole: 'static, Sender: Fn(Whole) + Clone + 'static>(
    send: &Sender,
    wrap: fn(Part) -> Whole,
) -> impl Fn(Part) + Clone + use<Part, Whole, Sender> {
    let send = send.clone();
    move |input| send(wrap(input))
}
