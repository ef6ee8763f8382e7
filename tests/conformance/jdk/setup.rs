//! Naming a JDK, a provider and a hook, rightly and wrongly.

use nio_conformance::campaign::{Plan, check};
use nio_conformance::model::{Kind, Profile};
use nio_conformance::report::JavaProgram;
use nio_conformance::subject::{ClassName, Jdk};

use super::{Workshop, campaign, jdk, launcher};

/// A provider with only a constructor, which chatters on standard output.
const PROVIDER: &str = r#"
import java.io.IOException;
import java.nio.channels.*;
import java.nio.channels.spi.*;

public class Plain extends SelectorProvider {
    public AbstractSelector openSelector() throws IOException {
        System.out.println("this is no answer");
        return provider().openSelector();
    }
    public Pipe openPipe() throws IOException { return Pipe.open(); }
    public SocketChannel openSocketChannel() { throw new UnsupportedOperationException(); }
    public ServerSocketChannel openServerSocketChannel() { throw new UnsupportedOperationException(); }
    public DatagramChannel openDatagramChannel() { throw new UnsupportedOperationException(); }
    public DatagramChannel openDatagramChannel(java.net.ProtocolFamily f) { return openDatagramChannel(); }
}"#;

const HOOK: &str = r#"
import java.nio.channels.SocketChannel;

public class OnlyTcp {
    public static SocketChannel openTcp(java.nio.channels.spi.SelectorProvider provider) throws Exception {
        return SocketChannel.open();
    }
}"#;

/// The JDK with [`PROVIDER`], and with [`HOOK`] on its class path.
fn plain_provider(folder: &str) -> Jdk {
    let workshop = Workshop::new(folder, &jdk());
    let class =
        |(class, source): (&str, &str)| JavaProgram { class: class.into(), source: source.into() };
    workshop.compile(&[("Plain", PROVIDER), ("OnlyTcp", HOOK)].map(class));
    let classpath = Some(workshop.folder.display().to_string());
    Jdk { classpath, provider: "Plain".parse().ok(), ..jdk() }
}

fn complaint(jdk: &Jdk) -> String {
    let outcome = jdk.launcher().and_then(|launcher| check(&launcher, &Plan::new(1, 1)));
    outcome.expect_err("there is no verdict").to_string()
}

#[test]
fn a_missing_jdk_is_told_what_to_install() {
    let message = complaint(&Jdk { java: Some("/no/such/java".into()), ..Jdk::default() });
    assert!(message.contains("/no/such/java") && message.contains("Install a JDK"), "{message}");
}

#[test]
fn a_mere_runtime_is_told_that_it_lacks_javac() {
    let java = "tests/conformance/jdk/runtime-only.sh".into();
    let message = complaint(&Jdk { java: Some(java), ..Jdk::default() });
    assert!(
        message.contains("/no/jre/bin/javac") && message.contains("Install a JDK"),
        "{message}"
    );
}

#[test]
fn a_class_name_cannot_carry_code_or_a_flag() {
    assert!("com.example.Outer$Inner".parse::<ClassName>().is_ok());
    for name in ["", "a..b", "a.1b", "-jar", "a\"); evil(\"", "a\\u0022", "a/b"] {
        assert!(name.parse::<ClassName>().is_err(), "{name}");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_class_that_is_unfit_is_named() {
    let class = |name: &str| name.parse().ok();
    for (jdk, expected) in [
        (
            Jdk { provider: class("no.Such"), ..jdk() },
            "the provider no.Such is not on the class path",
        ),
        (Jdk { provider: class("java.lang.String"), ..jdk() }, "java.lang.String does not extend"),
        (
            Jdk { channels: class("java.lang.String"), ..jdk() },
            "has no public static method such as",
        ),
        (
            Jdk { provider: class("jnr.enxio.channels.NativeSelectorProvider"), ..jdk() },
            "jnr-unixsocket",
        ),
    ] {
        let message = complaint(&jdk);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn an_ordinary_provider_is_held_to_spec_on_the_kinds_that_it_has() {
    let provider = launcher(&plain_provider("ordinary"));
    assert_eq!(provider.profile, Profile::Spec);
    let summary = campaign(&provider.with_profile(launcher(&jdk()).profile), 50);
    crate::conformance::assert_conforms(&summary);
    assert_eq!(Vec::from_iter(summary.abilities.kinds()), [Kind::PipeSource, Kind::PipeSink]);
}

#[test]
#[ignore = "needs a JDK"]
fn a_hook_opens_the_channels_for_the_driver_and_the_programs() {
    let jdk = Jdk { channels: "OnlyTcp".parse().ok(), ..plain_provider("hook") };
    let summary = check(&launcher(&jdk), &Plan { fail_fast: true, ..Plan::new(1, 100) }).unwrap();
    let kinds = Vec::from_iter(summary.abilities.kinds());
    assert!(kinds.contains(&Kind::Tcp) && !kinds.contains(&Kind::PipeSink), "{kinds:?}");
    assert_eq!(summary.findings.len(), 1, "the JDK's selector has quirks");
    Workshop::new("hook-programs", &jdk).confirm(&summary, &jdk);
}
