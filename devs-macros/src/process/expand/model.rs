//! Puts the generated items together.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;

use super::frame::{Frames, inspector_names};
use super::{buffers, outline, places, run, stored, table};
use crate::process::lower::{Lowered, Usage, names};
use crate::process::syntax::Model;
use crate::shared::ports::Direction;
use crate::shared::quantities;
use crate::shared::runtime::force_inline;
use crate::shared::signature::Signature;
use crate::shared::tokens::{adopted, local, mention, name};

pub(in crate::process) fn model(
    model: &Model,
    lowered: &Lowered,
    signature: &Signature,
) -> TokenStream {
    let Lowered { machines, usage } = lowered;
    let frames = Frames { model, machines, signature };
    let all = 0..model.processes.len();
    let started: Vec<_> = all
        .clone()
        .filter(|index| {
            let process = &model.processes[*index];
            process.is_initial || !process.on.is_empty() || usage.started.contains(index)
        })
        .collect();

    let import = stored::import(signature);
    let rows = places::rows(usage, &signature.rt);
    let enums = all.clone().map(|process| frames.definition(process));
    let any_frame = any_frame(frames, usage, &started);
    let buffers = buffers::definition(usage, signature);
    let resources = places::resources(usage, signature);
    let process_model = process_model(frames, usage, &started);
    let functions = all.map(|process| {
        let is_shared = usage.calls.iter().any(|call| call.callee == process);
        [
            frames.constructor(process),
            run::function(frames, process, is_shared),
            frames.inspectors(process),
        ]
    });
    let functions = functions.flatten();
    let generics = signature.bounded_generics();
    let (parameters, _, bounds) = generics.split_for_impl();
    let Signature { ty, allowances, .. } = signature;
    quote! {
        #import
        #rows
        #(#enums)*
        #any_frame
        #buffers

        #(#allowances)*
        impl #parameters #ty #bounds {
            #(#functions)*
        }

        #resources
        #process_model
    }
}

fn variants(model: &Model, started: &[usize]) -> Vec<Ident> {
    started.iter().map(|&process| adopted(&model.processes[process].ident)).collect()
}

/// Whether there is only ever one of this process. Its frame is boxed, or else a door with many locals would
/// make each of a million customers as large as itself.
fn is_single(model: &Model, usage: &Usage, process: usize) -> bool {
    model.processes[process].on.is_empty() && !usage.started.contains(&process)
}

/// The arm of `__resume` for one process.
fn resumption(frames: Frames, usage: &Usage, process: usize) -> TokenStream {
    let rt = &frames.signature.rt;
    let variant = adopted(&frames.model.processes[process].ident);
    let title = name(&variant);
    let run = names::run(&variant);
    let [stored, frame, buffers, scheduler] =
        [local("stored"), local("frame"), names::buffers(), names::scheduler()];
    let slot = names::slot();
    let place =
        if is_single(frames.model, usage, process) { quote!(*#stored) } else { quote!(#stored) };
    quote! {
        __Started::#variant(mut #stored) => {
            #scheduler.name_process(&#title);
            let #slot = #scheduler.slot();
            let #rt::process::Step::Waiting(#frame) = self.#run(#place, #buffers, #scheduler) else { return false };
            #place = #frame;
            #scheduler.suspend(#slot, __Frame::new(__Started::#variant(#stored)));
            true
        }
    }
}

/// `__Frame`, which is any of the processes that are started.
fn any_frame(frames: Frames, usage: &Usage, started: &[usize]) -> TokenStream {
    let signature = frames.signature;
    let Signature { rt, ty, .. } = signature;
    let variants = variants(frames.model, started);
    let slots: Vec<_> = started.iter().map(|process| format_ident!("__T{process}")).collect();
    let types = started.iter().map(|&process| {
        let ty = frames.ty(process);
        if is_single(frames.model, usage, process) { quote!(#rt::process::Box<#ty>) } else { ty }
    });
    let item =
        stored::derived(&quote!(enum __Started<#(#slots),*> { #(#variants(#slots)),* }), signature);
    let wrapper =
        stored::wrapper(&format_ident!("__Frame"), &quote!(__Started<#(#types),*>), signature);

    let (positions, shows): (Vec<_>, Vec<_>) =
        started.iter().map(|&process| inspector_names(process).into()).unzip();
    let [frame, shown] = [local("frame"), local("shown")];
    let generics = signature.bounded_generics();
    let (parameters, arguments, bounds) = generics.split_for_impl();
    quote! {
        #item
        #wrapper

        impl #parameters #rt::process::Frame for __Frame #arguments #bounds {
            fn position(&self) -> #rt::process::Position {
                match self.0 { #(__Started::#variants(ref #frame) => <#ty>::#positions(#frame),)* }
            }

            fn locals(&self, #shown: &mut #rt::fmt::DebugStruct<'_, '_>) {
                match self.0 { #(__Started::#variants(ref #frame) => <#ty>::#shows(#frame, #shown),)* }
            }
        }
    }
}

fn process_model(frames: Frames, usage: &Usage, started: &[usize]) -> TokenStream {
    let Frames { model, machines, signature } = frames;
    let Signature { rt, ident, time, .. } = signature;
    let root = &rt.root;
    let [inputs, outputs] =
        [Direction::Input, Direction::Output].map(|way| buffers::ports_type(way, model, signature));
    let [frame_type, buffers_type] = [format_ident!("__Frame"), format_ident!("__Buffers")]
        .map(|ident| stored::wrapper_type(&ident, signature));
    let outline = outline::outline(model, usage);
    let reads_now = !signature.independent_of.now
        && model.processes.iter().any(|process| mention(&process.body, "now").is_some());
    let title = name(ident);
    let root_name = title.to_snake_case();
    let kind = table::kind(model, machines, rt);

    let [frame, buffers, scheduler] = [local("frame"), names::buffers(), names::scheduler()];
    let initial = model
        .processes
        .iter()
        .filter(|process| process.is_initial)
        .map(|process| adopted(&process.ident));
    let resumptions = started.iter().map(|&process| resumption(frames, usage, process));
    let inline = force_inline();
    let ports = buffers::methods(model, usage, signature);
    let agreement = buffers::agreement(model, signature);
    let stocks = places::stocks(model, usage, signature);
    let quantities = quantities::method(&signature.quantities, rt);
    let header = signature.implement(quote!(#root::process::ProcessModel));
    // In a function, the assertions wait for a build that uses the model. Without generics they need not.
    let is_concrete = signature.bounded_generics().params.is_empty();
    let early_agreement = agreement
        .as_ref()
        .filter(|_| is_concrete)
        .map(|agreement| quote!(const _: () = { #agreement };));
    quote! {
        #early_agreement

        #header {
            type __Inputs = #inputs;
            type __Outputs = #outputs;
            type __Frame = #frame_type;
            type __Buffers = #buffers_type;

            const __OUTLINE: &'static [(&'static #rt::process::str, &'static #rt::process::str)] = #outline;
            const __READS_NOW: #rt::bool = #reads_now;

            fn __info() -> &'static #root::info::ModelInfo {
                #agreement
                const { &#rt::rows::model::<#root::process::Processes<Self>>(#title, #root_name, #kind) }
            }

            #[inline]
            fn __read_back() -> #rt::Option<#rt::ReadBack<#root::process::Processes<Self>>> {
                use #rt::NoReadBack as _;
                #rt::Probe::<#root::process::Processes<Self>>::READ_BACK
            }

            fn __start(#scheduler: &mut #rt::process::Scheduler<Self::__Frame, #time>) {
                #(#scheduler.admit(__Frame::new(__Started::#initial(#rt::Into::into(Self::#initial()))));)*
            }

            #inline
            fn __resume(
                &mut self,
                #frame: Self::__Frame,
                #buffers: &mut Self::__Buffers,
                #scheduler: &mut #rt::process::Scheduler<Self::__Frame, #time>,
            ) -> #rt::bool {
                match #frame.0 { #(#resumptions)* }
            }

            #ports
            #stocks
            #quantities
        }
    }
}
