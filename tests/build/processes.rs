//! The random programs as the `async fn`s of one model, so that they go through the real macro.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::programs::{self, NAMES, PROGRAMS, Step, Test, Value};

pub(crate) fn source() -> TokenStream {
    let names = Vec::from_iter((0..PROGRAMS).map(program));
    let numbers = 0..PROGRAMS;
    let bodies = programs::all().into_iter().map(|steps| block(&steps, 0));
    quote! {
        #[processes]
        #[time(Ticks)]
        #[inputs(begin: (usize, u32))]
        #[allow(unused, clippy::all, reason = "the programs are random")]
        impl Shared {
            #[on(begin)]
            async fn main(&mut self, (program, argument): (usize, u32)) {
                let who = self.join();
                let result = match program {
                    #(#numbers => self.#names(who, argument).await,)*
                    _ => 0,
                };
                self.log(who, now(), [result; 3]);
            }

            #(
                async fn #names(&mut self, who: usize, mut v0: u32) -> u32 {
                    let mut v1 = v0 / 17;
                    let mut v2: u32 = 2;
                    #bodies
                    v0 + v1 + v2
                }
            )*
        }
    }
}

fn program(number: usize) -> Ident {
    format_ident!("program{number}")
}

fn variable(name: usize) -> Ident {
    format_ident!("v{name}")
}

/// The label of a loop that has this many around it.
fn label(loops: usize) -> TokenStream {
    format!("'loop{loops}").parse().unwrap_or_default()
}

fn value(&Value { left, right, offset }: &Value) -> TokenStream {
    let [left, right] = [left, right].map(variable);
    quote!(((3 * #left + #right + #offset) % 17))
}

fn test(tested: &Test) -> TokenStream {
    match tested {
        Test::IsEven(number) => {
            let number = value(number);
            quote!(#number % 2 == 0)
        }
        Test::Seize { priority, patience } => {
            let [priority, patience] = [priority, patience].map(value);
            quote! {
                seize(self.desk).priority(#priority % 3).within(ticks(#patience)).await.inspect(|()| self.held[who] += 1).is_ok()
            }
        }
        Test::Both(left, right) => {
            let [left, right] = [left, right].map(|side| test(side));
            quote!((#left) && (#right))
        }
        Test::Either(left, right) => {
            let [left, right] = [left, right].map(|side| test(side));
            quote!((#left) || (#right))
        }
    }
}

fn block(steps: &[Step], loops: usize) -> TokenStream {
    steps.iter().map(|one| step(one, loops)).collect()
}

fn step(step: &Step, loops: usize) -> TokenStream {
    let own = label(loops);
    let outer = |skipped: usize| (skipped > 0).then(|| label(loops - 1 - skipped));
    match step {
        Step::Log => {
            let all = (0..NAMES).map(variable);
            quote!(self.log(who, now(), [#(#all),*]);)
        }
        Step::Hold(time) => {
            let time = value(time);
            quote!(hold(ticks(#time)).await;)
        }
        Step::Release => quote! {
            if self.held[who] > 0 {
                self.held[who] -= 1;
                release(self.desk, 1);
            }
        },
        Step::Let { name, value: given, is_typed } => {
            let name = variable(*name);
            let given = value(given);
            let ty = is_typed.then(|| quote!(: u32));
            quote!(let mut #name #ty = #given;)
        }
        Step::LetBlock { name, body, value: last } => {
            let name = variable(*name);
            let [body, last] = [block(body, loops), value(last)];
            quote!(let mut #name: u32 = { #body #last };)
        }
        Step::LetCall { name, program: called, argument } => {
            let [name, called] = [variable(*name), program(*called)];
            let argument = value(argument);
            quote!(let mut #name = self.#called(who, #argument).await;)
        }
        Step::Assign { name, value: given } => {
            let name = variable(*name);
            let given = value(given);
            quote!(#name = #given;)
        }
        Step::If { test: tested, then, otherwise } => {
            let [tested, then, otherwise] =
                [test(tested), block(then, loops), block(otherwise, loops)];
            quote!(if #tested { #then } else { #otherwise })
        }
        Step::Match { value: matched, name, arms: [zero, other] } => {
            let name = variable(*name);
            let [matched, zero, other] = [value(matched), block(zero, loops), block(other, loops)];
            quote!(match #matched % 3 { 0 => { #zero } mut #name => { #other } })
        }
        Step::For { name, rounds, is_inclusive, body } => {
            let name = variable(*name);
            let dots = if *is_inclusive { quote!(..=) } else { quote!(..) };
            let [rounds, body] = [value(rounds), block(body, loops + 1)];
            quote!(#own: for mut #name in 1 #dots #rounds % 4 { #body })
        }
        Step::While { test: tested, body } => {
            let [tested, body] = [test(tested), block(body, loops + 1)];
            quote!(#own: while self.burn() && (#tested) { #body })
        }
        Step::Loop(body) => {
            let body = block(body, loops + 1);
            quote!(#own: loop { if !self.burn() { break; } #body })
        }
        Step::Break(skipped) => {
            let label = outer(*skipped);
            quote!(break #label;)
        }
        Step::Continue(skipped) => {
            let label = outer(*skipped);
            quote!(continue #label;)
        }
        Step::Return(result) => {
            let result = value(result);
            quote!(return #result;)
        }
    }
}
