/** Which input each row came from, and in which order the inputs go. A row says only the input's name. */
import type { Commit, Piece } from '../commit.ts';
import { ancestry } from '../manifest.ts';

/** One input, for as long as it had one name. */
export interface Origin extends Pick<Piece, 'id' | 'name' | 'format' | 'framing'> {
  /** Its place among the inputs. */
  index: number;
  /** It stands for several inputs of one name, whose rows have been merged. Their offsets overlap. */
  isBlend: boolean;
}

const keyOf = ({ name, format }: Pick<Piece, 'name' | 'format'>): string => `${format} ${name}`;

export class Origins {
  /** By index. */
  readonly list: Origin[] = [];
  private readonly byPath = new Map<string, Map<string, Origin>>();
  private readonly unlisted = new Map<string, Origin>();
  /** The origin that stands for a blended one. */
  private readonly blendedInto = new Map<Origin, Origin>();

  /** `paths` are the parts that will be read. */
  constructor(commits: readonly Commit[], paths: readonly string[]) {
    const byPiece = this.enlist(commits);
    const sources = ancestry(commits);
    const known = new Map<unknown, Map<string, Origin>>();
    for (const path of paths) {
      const from = sources.get(path);
      const names = known.get(from) ?? new Map<string, Origin>();
      this.byPath.set(path, names);
      if (known.has(from)) continue;
      known.set(from, names);
      for (const piece of [...(from ?? [])].flatMap(({ pieces }) => pieces)) {
        const origin = byPiece.get(piece);
        if (!origin) continue;
        this.blend(names.get(keyOf(piece)) ?? origin, origin);
        names.set(keyOf(piece), origin);
      }
    }
  }

  /** Names that no manifest lists go in the order in which they are first asked for. */
  of(path: string, name: string, format: string): Origin {
    const key = keyOf({ name, format });
    const listed = this.byPath.get(path)?.get(key);
    if (listed) return this.standing(listed);
    const origin = this.unlisted.get(key) ?? {
      id: name,
      name,
      format,
      framing: '',
      index: this.list.length,
      isBlend: false,
    };
    this.list[origin.index] = origin;
    this.unlisted.set(key, origin);
    return origin;
  }

  /** Commits that ran side by side have no order of their own, so they go by name, as the files of a folder do. */
  private enlist(commits: readonly Commit[]): Map<Piece, Origin> {
    const byId = new Map<string, Origin[]>();
    const byPiece = new Map<Piece, Origin>();
    const firstNames = new Map<string, string>();
    for (const piece of commits.flatMap(({ pieces }) => pieces)) {
      const { id, name, format, framing } = piece;
      const own = byId.get(id) ?? [];
      if (own.at(-1)?.name !== name) own.push({ id, name, format, framing, index: 0, isBlend: false });
      byId.set(id, own);
      byPiece.set(piece, own[own.length - 1]);
      firstNames.set(id, own[0].name);
    }
    const nameOf = ({ pieces }: Commit) => firstNames.get(pieces[0]?.id) ?? '';
    const sorted = commits.toSorted((a, b) => Number(nameOf(a) > nameOf(b)) - Number(nameOf(a) < nameOf(b)));
    for (const id of new Set(sorted.flatMap(({ pieces }) => pieces.map((piece) => piece.id)))) {
      for (const origin of byId.get(id) ?? []) origin.index = this.list.push(origin) - 1;
    }
    return byPiece;
  }

  private standing(origin: Origin): Origin {
    const into = this.blendedInto.get(origin);
    return into ? this.standing(into) : origin;
  }

  private blend(a: Origin, b: Origin): void {
    const [first, second] = [this.standing(a), this.standing(b)].sort((x, y) => x.index - y.index);
    if (first === second) return;
    first.isBlend ||= second.isBlend || first.id !== second.id;
    this.blendedInto.set(second, first);
  }
}
