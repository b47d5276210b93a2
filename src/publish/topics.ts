/** Which topic a row goes to. */
import { WakelineError } from '../errors.ts';
import { settingsLines } from '../feeds/kafka/settings-file.ts';
import { checkTopic } from '../feeds/kafka/url.ts';
import type { Format } from '../formats/format.ts';
import { FORMATS } from '../formats/registry.ts';
import { REJECTS } from '../formats/rejects.ts';

/** AIS types take six bits, and Mode S downlink formats five. */
const NUMBERED_KINDS = Array.from({ length: 64 }, (_, kind) => String(kind));

/** What `{kind}` stands for when a table has no kind column, or a row has null there: the table's short name. */
export const kindOfTable = (table: string, format: Format): string => table.replace(`${format.name}_`, '');

/** Every table, with every kind that its rows can have. */
function routes(): [table: string, kind: string][] {
  const pairs = FORMATS.flatMap((format) =>
    [...format.tables, format.singleTable ?? REJECTS, REJECTS].map(({ name, columns }) => {
      const column = Object.entries(columns).find(([key]) => key === format.kindColumn)?.[1];
      const kinds = column ? (column.labels ?? NUMBERED_KINDS) : [];
      return [name, column?.required ? kinds : [...kinds, kindOfTable(name, format)]] as const;
    }),
  );
  return pairs.flatMap(([table, kinds]) => kinds.map((kind): [string, string] => [table, kind]));
}

const fill = (template: string, table: string, kind: string): string =>
  template.replaceAll('{table}', table).replaceAll('{kind}', kind);

/** Maps a row's table and kind to a topic. It fills in the template from `--to`, and applies any `--topics` file. */
export class Topics {
  private readonly template: string;
  private readonly renamed = new Map<string, string>();

  private constructor(template: string) {
    this.template = template;
  }

  static async open(template: string, file?: string): Promise<Topics> {
    const other = /\{(?!table\}|kind\})[^}]*\}/.exec(template);
    if (other) throw new WakelineError('usage', `A topic's name can hold {table} and {kind}, but not ${other[0]}.`);
    for (const [table, kind] of routes()) checkTopic(fill(template, table, kind));
    const topics = new Topics(template);
    if (file !== undefined) await topics.rename(file);
    return topics;
  }

  of(table: string, kind: string): string {
    const name = fill(this.template, table, kind);
    return this.renamed.get(name) ?? name;
  }

  private async rename(file: string): Promise<void> {
    const known = this.knownNames();
    // Skip a line such as "sep=;", which Excel may put at the top of a CSV file.
    const lines = (await settingsLines(file)).filter(({ text }) => !/^"?sep=.?"?$/.test(text));
    for (const [index, { text, where }] of lines.entries()) {
      const [from, to, ...more] = text
        .replace(/\s#.*/, '')
        .split(/(?:->|=>|[\s=:,;|"'])+/)
        .filter(Boolean);
      if (from === undefined) continue;
      const name = known.get(from.toLowerCase());
      if (!name && index === 0 && /^(?:from|kind|table|topic|name|source|old)/i.test(from)) continue;
      if (!to || more.length > 0) {
        throw new WakelineError(
          'usage',
          `${where}give two names, the topic and what to call it instead. Put # before a title.`,
        );
      }
      if (!name) {
        const example = fill(this.template, 'adsb_messages', 'msg_3');
        throw new WakelineError(
          'usage',
          `${where}${this.template} never gives "${from}". It gives, say, ${example}.${index === 0 ? ' Put # before a title.' : ''}`,
        );
      }
      if ((this.renamed.get(name) ?? to) !== to) {
        throw new WakelineError('usage', `${where}${name} already goes to ${this.renamed.get(name)}.`);
      }
      this.renamed.set(name, checkTopic(to, where));
    }
  }

  /**
   * Every topic that the template can give, keyed by the lower-case names that a `--topics` file may use for it. These
   * are the topic's full name and, if the template has just one placeholder, that placeholder's value.
   */
  private knownNames(): Map<string, string> {
    const placeholders = this.template.match(/\{\w+\}/g) ?? [];
    const names = (key: string) =>
      routes().map(
        ([table, kind]) => [fill(key, table, kind).toLowerCase(), fill(this.template, table, kind)] as const,
      );
    return new Map([...(placeholders.length === 1 ? names(placeholders[0]) : []), ...names(this.template)]);
  }
}
