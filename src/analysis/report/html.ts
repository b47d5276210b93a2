/** HTML templates that escape every value, unless it is already `Html`. */

export class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

export type Content = Html | string | number | false | null | undefined | readonly Content[];

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(markupOf).join('');
  if (content === false || content === null || content === undefined) return '';
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export const html = (parts: TemplateStringsArray, ...values: Content[]): Html =>
  new Html(parts.map((part, i) => part + markupOf(values[i])).join(''));

const LONGEST_NAME = 80;

/**
 * Shows a name from the data safely. It is cut to a limit, and isolated so that right-to-left characters in it cannot
 * reorder the text around it.
 */
export function named(name: string): Html {
  const short = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name;
  return html`<bdi>${short.replace(/[\p{Cc}\p{Cs}]/gu, '\ufffd')}</bdi>`;
}

export interface Field<Row> {
  readonly title: string;
  readonly cell: (row: Row) => Content;
  /** Its class in the style sheet. */
  readonly look?: 'number' | 'wide' | 'dim';
}

export function table<Row>(rows: readonly Row[], fields: readonly Field<Row>[]): Html {
  const line = (row: Row) => fields.map(({ cell, look }) => html`<td class="${look}">${cell(row)}</td>`);
  return html`<div class="scroll"><table>
<thead><tr>${fields.map(({ title, look }) => html`<th class="${look}">${title}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${line(row)}</tr>\n`)}</tbody>
</table></div>`;
}

/** A bar that fills `share` of its cell. */
export const bar = (share: number, look = ''): Html =>
  html`<span class="bar ${look}" style="width:${(100 * share).toFixed(1)}%"></span>`;

export const panel = (title: string, body: Content, note?: Content): Html =>
  html`<section class="panel"><h3>${title}</h3>${body}${note && html`<p class="note">${note}</p>`}</section>\n`;

/** A wide panel with a narrow one at its side. Where one is left out, the other has the row. */
export const beside = (wide: Content, narrow: Content): Content =>
  wide && narrow ? html`<div class="beside">${wide}${narrow}</div>` : wide || narrow;

export const nothing = (why: string): Html => html`<p class="nothing">${why}</p>`;
