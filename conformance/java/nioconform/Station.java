package nioconform;

import java.nio.channels.Selector;

/** A selector and its selecting thread. */
final class Station {
    final Selector selector;
    private final Scene scene;
    private Worker worker;
    /** True from the answer {@code blocked} until {@code join} has given the result. */
    private boolean unjoined;

    Station(Selector selector, Scene scene) {
        this.selector = selector;
        this.scene = scene;
    }

    /** Refuses a step that must not run beside a blocked selection. */
    Station notBlocked() {
        Refusal.legalIf(!unjoined);
        return this;
    }

    /** The selecting thread, which cannot be used while this selector's callback is paused. */
    Worker worker() {
        Refusal.legalIf(scene.paused != this);
        if (worker == null) {
            worker = Worker.hire();
        }
        return worker;
    }

    /** A selection that cannot block: only an interrupt status needs the selecting thread. */
    Object selectNow(Call selection) throws Throwable {
        boolean interrupted = worker != null && worker.isInterrupted() && scene.paused != this;
        return interrupted ? worker.run(selection) : selection.perform();
    }

    /** Starts a selection that may block. */
    String select(Call selection) {
        worker().start(selection);
        return worker.settle() ? worker.answer() : leaveBlocked();
    }

    String leaveBlocked() {
        unjoined = true;
        scene.watch(worker);
        return "blocked";
    }

    String join() {
        Refusal.legalIf(unjoined);
        unjoined = !worker.isDone();
        return unjoined ? "blocked" : worker.answer();
    }

    void release() {
        if (unjoined) {
            Quietly.run(selector::wakeup);
            worker.settle();
        }
        Quietly.run(selector::close);
        // A selection that not even this ends keeps its thread for good.
        if (worker != null && worker.settle()) {
            worker.dismiss();
        }
    }
}
