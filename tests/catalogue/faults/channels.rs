//! The rules of channels, their I/O and closing, broken in turn.

use super::words::*;

faults! { |rig, call|
    new_channel_says_that_it_is_registered breaks "channel.starts-open" {
        Register(r) => rig.marking(r.channel, call),
        Channel(c, ChannelCall::Registered) if !rig.is_marked(c) => Answer::Bool(true),
    }
    cancelled_key_forbids_blocking_mode breaks "channel.blocking-mode" {
        Channel(c, ChannelCall::SetBlocking(true)) if rig.channel(c).open && !rig.channel(c).keys.is_empty() => IllegalBlockingMode.into(),
    }
    closing_a_channel_leaves_its_keys breaks "channel.close-cancels" {
        Channel(c, ChannelCall::Close) if !rig.channel(c).keys.is_empty() => {
            rig.mark(c);
            Answer::Ok
        }
        Channel(c, ChannelCall::IsOpen) if rig.is_marked(c) => Answer::Bool(false),
        Channel(c, ChannelCall::SetBlocking(_)) | Register(Registration { channel: c, .. }) if rig.is_marked(c) => ClosedChannel.into(),
        World(c, PeerSeesEnd) if rig.is_marked(c) => Answer::Bool(true),
    }
    second_close_of_a_channel_fails breaks "channel.stays-closed" {
        Channel(c, ChannelCall::Close) if !rig.channel(c).open => ClosedChannel.into(),
    }
    closing_a_selector_closes_its_channels breaks "close.leaves-channels" {
        Selector(s, Close) => {
            let channels: Vec<_> = rig.valid_keys(s).iter().map(|&k| rig.key(k).channel).collect();
            rig.after(call, channels.into_iter().map(|c| Channel(c, ChannelCall::Close)))
        }
    }

    filling_a_full_channel_waits breaks "io.never-waits" {
        World(c, Fill) if rig.is_marked(c) => Hang.into(),
        World(c, Fill) => rig.marking(c, call),
        World(c, PeerDrain) if rig.unmark(c) => rig.pass(call),
    }
    accept_fails_when_no_connection_waits breaks "io.accept" {
        World(_, Accept) if rig.preview(call) == Answer::Bool(false) => Io.into(),
    }
    finish_connect_says_false breaks "io.finish-connect" {
        World(c, FinishConnect) if rig.channel(c).kind() == Kind::Connecting => Answer::Bool(false),
    }
    refused_connection_stays_open breaks "io.refused" {
        World(c, FinishConnect) if rig.channel(c).kind() == Kind::Refused => Io.into(),
    }
    peer_sees_no_end_until_deregistration breaks "io.end-of-stream" {
        World(c, PeerSeesEnd) if !rig.channel(c).open && !rig.channel(c).keys.is_empty() => Answer::Bool(false),
    }
    registered_pipe_is_never_released breaks "io.release" {
        Channel(c, ChannelCall::Close) if rig.channel(c).kind() == Kind::PipeSink && !rig.channel(c).keys.is_empty() => {
            rig.marking(c, call)
        }
        World(c, PeerSeesEnd) if rig.is_marked(c) => Answer::Bool(false),
    }
}
