import { marked } from 'marked';
import { SaxesParser } from 'saxes';

/** Every element of a document, in order. A document that is not well-formed XML throws. */
export function elementsOf(xml) {
  const parser = new SaxesParser();
  parser.ENTITIES.nbsp = ' ';
  const [all, open] = [[], []];
  const addText = (text) => {
    for (const element of open) element.text += text;
  };
  parser.on('opentag', ({ name, attributes }) => {
    all.push({ name, attributes: { ...attributes }, text: '', parent: open.at(-1) });
    open.push(all.at(-1));
  });
  parser.on('closetag', () => open.pop());
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.write(xml).close();
  return all;
}

/** The elements of rendered markdown. The first is the whole page. */
export const renderedElements = (markdown) =>
  elementsOf(`<page>${marked.parse(markdown).replace(/<(br|hr|img [^>]*)>/g, '<$1/>')}</page>`);
