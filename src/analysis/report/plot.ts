/** Renders Observable Plot charts to SVG while the report is written, so that the page needs no script. */
import { type PlotOptions, plot } from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { Html, html } from './html.ts';

export const INK = { data: '#2563a8', fault: '#d6362f', dim: '#667085', green: '#1a8a5a', purple: '#7a4cc2' };

/** The colour ramp for the dark background of maps. It gets steadily lighter, so it works for colour-blind readers. */
export const GLOW = ['#4a5fd0', '#2f8fdd', '#22bccb', '#5fdc9a', '#c5ec5e', '#ffe97a', '#ffffff'];

/** Renders a chart. `description` is its label for screen readers. Text from the data must not go into a chart. */
export function chart(description: string, options: PlotOptions): Html {
  const { document } = parseHTML('<html></html>');
  const svg = plot({ document, className: 'plot', ariaLabel: description, ...options });
  svg.setAttribute('role', 'img');
  // The page's style sheet stands in for the one that Plot puts in each chart.
  svg.querySelector('style')?.remove();
  return new Html(svg.outerHTML);
}

/** The key to `GLOW`. Plot's own needs a canvas. */
export const glowKey = (labels: readonly string[], unit: string): Html =>
  html`<div class="key"><span>${unit}</span><div>
<div class="ramp" style="background:linear-gradient(90deg,${GLOW.join()})"></div>
<div class="ticks">${labels.map((label) => html`<span>${label}</span>`)}</div></div></div>`;
