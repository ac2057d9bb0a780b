// Whether anyone can see the game.

/** A browser gives no refreshes to a hidden tab, nor to a frame of another site's page that is scrolled out of view. */
export class Visibility extends EventTarget {
    in_view = true;
    hidden = document.hidden;

    /**
     * It sends "change".
     * @param {Element} canvas
     */
    constructor(canvas) {
        super();
        document.addEventListener('visibilitychange', () => this.update());
        new IntersectionObserver(entries => {
            this.in_view = entries[entries.length - 1].isIntersecting;
            this.update();
        }).observe(canvas);
    }

    update() {
        if (this.hidden === (document.hidden || !this.in_view)) return;
        this.hidden = !this.hidden;
        this.dispatchEvent(new Event('change'));
    }
}
