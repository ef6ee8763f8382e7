//! The providers that the crate has hooks for, from Debian's packages and on Debian's JDK.

use nio_conformance::subject::Jdk;
use rstest::rstest;

use super::{Workshop, campaign, launcher};

#[rstest]
#[case::junixsocket("org.newsclub.net.unix.AFUNIXSelectorProvider", "junixsocket-common")]
#[case::jnr_enxio(
    "jnr.enxio.channels.NativeSelectorProvider",
    "jnr-enxio jnr-unixsocket jnr-posix jnr-ffi jnr-constants jnr-x86asm jffi asm-all"
)]
#[ignore = "needs a JDK, and the Debian packages that docs/jdk.md names"]
fn each_finding_is_confirmed_by_its_program(#[case] provider: &str, #[case] jars: &str) {
    let jars: Vec<_> = jars.split(' ').map(|jar| format!("/usr/share/java/{jar}.jar")).collect();
    let jdk =
        Jdk { classpath: Some(jars.join(":")), provider: provider.parse().ok(), ..Jdk::default() };
    let summary = campaign(&launcher(&jdk), 0);
    assert_eq!(summary.breakdown, None);
    assert!(summary.findings.iter().any(|finding| finding.signature.rule.id() == "select.count"));
    Workshop::new(provider, &jdk).confirm(&summary, &jdk);
}
