import runtime from 'handlebars/dist/cjs/handlebars.runtime.js';
import { compileOptions, templateFiles, templateFragments } from '../generated/templates.ts';
import type { Templates } from '../model/templates.ts';
import { requireFromPackage } from './package-files.ts';

const compiled = new Map<string, HandlebarsTemplateDelegate>();

/** Built-in templates are compiled by the build, so Handlebars' compiler is loaded only for a project's own. */
function getTemplate(key: string, precompiled: (() => object) | undefined): HandlebarsTemplateDelegate {
  return compiled.getOrInsertComputed(key, () =>
    precompiled
      ? runtime.template(precompiled())
      : (requireFromPackage('handlebars') as typeof runtime).compile(key, { ...compileOptions }),
  );
}

export const templates: Templates = {
  render: (name, context, helpers) => getTemplate(name, templateFiles.get(name))(context, { helpers }),
  renderText: (text, context, helpers) =>
    text.includes('{{') ? getTemplate(text, templateFragments.get(text))(context, { helpers }) : text,
};
