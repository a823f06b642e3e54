import type { Name, Span } from '../ast.ts';
import { SqlError } from '../error.ts';
import type { SqlLimits } from '../limits.ts';
import { type Token, tokenize } from './tokenize.ts';

/** A cursor over a statement's tokens, which also keeps the tree within the limits. */
export class Tokens {
  private readonly tokens: readonly Token[];
  private readonly last: Token;
  private index = 0;
  private depth = 0;
  /** Of the tallest chain of chains read since the enclosing chain began. */
  private height = 0;
  private readonly limits: SqlLimits;

  constructor(sql: string, limits: SqlLimits) {
    this.limits = limits;
    this.tokens = tokenize(sql, limits);
    const end = this.tokens.at(-1)?.end ?? 0;
    this.last = { type: 'end', text: '', key: '', start: end, end };
  }

  peek(ahead = 0): Token {
    return this.tokens[this.index + ahead] ?? this.last;
  }

  next(): Token {
    return this.tokens[this.index++] ?? this.last;
  }

  at(key: string, ahead = 0): boolean {
    return this.peek(ahead).key === key;
  }

  atName(ahead = 0): boolean {
    const { type } = this.peek(ahead);
    return type === 'word' || type === 'quoted';
  }

  /** How far ahead the token after the bracket that opens `ahead` is. */
  pastBracket(ahead = 0): number {
    return (this.peek(ahead).closedAt ?? this.tokens.length) + 1 - this.index;
  }

  /** Takes the keys if they all come next. */
  accept(...keys: string[]): boolean {
    if (!keys.every((key, ahead) => this.at(key, ahead))) return false;
    this.index += keys.length;
    return true;
  }

  acceptOneOf<const Key extends string>(...keys: Key[]): Key | undefined {
    const key = this.peek().key as Key;
    if (!keys.includes(key)) return undefined;
    this.index++;
    return key;
  }

  expect(...keys: string[]): void {
    for (const key of keys) if (!this.accept(key)) this.fail(key);
  }

  expectEnd(): void {
    if (this.peek().type !== 'end') this.fail('the end of the statement');
  }

  fail(expected: string): never {
    const token = this.peek();
    const found = token.type === 'end' ? 'the end of the statement' : token.text.slice(0, 40);
    throw new SqlError('syntax', `expected ${expected}, but found ${found}`, token);
  }

  /** From `first` to the last token taken. */
  since(first: Span): Span {
    return { start: first.start, end: this.peek(-1).end };
  }

  name(): Name {
    if (!this.atName()) this.fail('a name');
    const { type, text, start, end } = this.next();
    return { value: type === 'quoted' ? text.slice(1, -1).replaceAll('``', '`') : text, start, end };
  }

  wholeNumber(): number {
    if (!/^\d+$/.test(this.peek().text)) this.fail('a whole number');
    return Number(this.next().text);
  }

  list<Item>(item: () => Item, separator = ','): [Item, ...Item[]] {
    const items: [Item, ...Item[]] = [item()];
    while (this.accept(separator)) items.push(item());
    return items;
  }

  bracketed<Inner>(inner: () => Inner): Inner {
    this.expect('(');
    const result = inner();
    this.expect(')');
    return result;
  }

  bracketedNames(): [Name, ...Name[]] {
    return this.bracketed(() => this.list(() => this.name()));
  }

  /** For nesting that has no brackets. */
  nested<Inner>(inner: () => Inner): Inner {
    if (++this.depth > this.limits.depth) {
      throw new SqlError('too_large', `this is nested deeper than the limit of ${this.limits.depth}`, this.peek());
    }
    const result = inner();
    this.depth--;
    return result;
  }

  /** Builds a left-leaning tree for as long as `extend` finds another link. */
  chain<Link>(first: () => Link, extend: (left: Link) => Link | undefined): Link {
    const { chain } = this.limits;
    const outerHeight = this.height;
    this.height = 0;
    let tree = first();
    for (let links = 1, longer = extend(tree); longer; links++, longer = extend(tree)) {
      tree = longer;
      // Chains inside chains add up to one tall tree, which later recursion has to descend.
      if (links > chain || ++this.height > chain * 1.5) {
        throw new SqlError('too_large', `more than the limit of ${chain} operators are chained`, this.peek(-1));
      }
    }
    this.height = Math.max(outerHeight, this.height);
    return tree;
  }
}
