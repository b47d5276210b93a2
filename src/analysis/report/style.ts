import { Html } from './html.ts';
import { INK } from './plot.ts';

export const STYLE = new Html(`
* { box-sizing: border-box }
body { margin: 0; background: #f3f5f8; color: #182230; font: 14px/1.4 system-ui, sans-serif }
main { max-width: 1244px; margin: 0 auto; padding: 28px 24px }
h1 { margin: 0; font-size: 28px; line-height: 1.2; overflow-wrap: anywhere }
h2 { margin: 28px 0 12px; font-size: 20px }
h3 { margin: 0 0 10px; font-size: 15px }
h2 small, h3 small { margin-left: 8px; font-size: 14px; font-weight: 400 }
small, th, dt, footer, .dim, .note, .nothing, .key { color: ${INK.dim} }
header { display: flex; flex-wrap: wrap; gap: 16px 48px; justify-content: space-between; align-items: end }
header p { margin: 0; color: ${INK.data}; font-weight: 600 }
dl { display: flex; flex-wrap: wrap; gap: 8px 36px; margin: 0 }
dd { margin: 0; font-size: 22px; font-weight: 600 }
footer { font-size: 12px }
code { font: 13px ui-monospace, monospace }
mark { padding: 1px 6px; border-radius: 8px; background: #e3edf9; color: ${INK.data}; font-size: 11px }
.warning, .selection { margin: 16px 0 0; padding: 10px 16px; border-radius: 8px; background: #fdf0cf; overflow-wrap: anywhere }
.selection { background: #e3edf9 }
.session { margin: 16px 0 10px }
.session, .team { text-transform: capitalize }
.session small { text-transform: none }
.panel { min-width: 0; margin-bottom: 16px; padding: 16px 17px; border: 1px solid #dfe4ec; border-radius: 10px;
  background: white; break-inside: avoid }
@media (min-width: 900px) {
  .halves, .beside { display: grid; column-gap: 16px; grid-template-columns: 1fr 1fr }
  .halves { align-items: start }
  .halves > :only-child { grid-column: span 2 }
  .beside { grid-template-columns: 816fr 364fr }
}
.note { margin: 8px 0 0; font-size: 13px }
.nothing { margin: 0 }
.fault { color: ${INK.fault} }
.fastest { color: ${INK.purple} }
.legend { display: flex; flex-wrap: wrap; gap: 4px 24px; margin: 0 0 6px }
.legend span { padding-left: 8px; border-left: 14px solid }
.scroll { overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th { font-size: 12px; font-weight: 500; text-align: left; white-space: nowrap }
th, td { padding: 5px 8px }
th:first-child, td:first-child { padding-left: 0 }
th:last-child, td:last-child { padding-right: 0 }
td { border-top: 1px solid #edf0f5 }
td b { font-weight: 600 }
td small { display: block; min-height: 1.4em; font-size: 12px }
td.dim { white-space: nowrap }
.number { text-align: right; white-space: nowrap }
.number:has(.bar) { width: 28% }
.wide { width: 55%; min-width: 200px; padding-inline: 24px }
.wide .plot { background: #f3f5f8 }
.bar { display: block; min-width: 2px; height: 5px; margin: 3px 0 0 auto; border-radius: 3px; background: ${INK.data} }
.bar.damage { background: ${INK.fault} }
.bar.other { background: #98a2b3 }
.plot { display: block; width: 100%; height: auto; font-size: 12px; color: #475467 }
.plot text { white-space: pre }
.map { overflow: hidden; border-radius: 6px; background: #0c1524 }
.map text { fill: #a9b8cc }
.map image { image-rendering: pixelated }
.land { fill: #27344a; fill-rule: evenodd; stroke: #51627d; stroke-width: 0.6 }
.graticule { stroke: white; stroke-opacity: 0.07 }
.lines, .dots { fill: none; stroke-linecap: round; stroke-linejoin: round; stroke-opacity: 0.85 }
.receiver { fill: #0c1524; stroke: white; stroke-width: 2 }
.swatch { display: inline-block; width: 10px; height: 10px; margin-right: 8px; border-radius: 5px }
.rose { max-width: 420px; margin: auto; fill: currentColor }
.rings { fill: none; stroke: #dfe4ec }
.reach { fill: ${INK.data}; fill-opacity: 0.3; stroke: ${INK.data}; stroke-linejoin: round }
.key { display: flex; gap: 12px; margin-top: 10px; font-size: 12px; line-height: 1 }
.ramp { width: 200px; height: 12px; border: 1px solid #98a2b3; border-radius: 3px }
.ticks { display: flex; justify-content: space-between; margin-top: 4px }
.map, .bar, .swatch, .ramp { print-color-adjust: exact }
`);
