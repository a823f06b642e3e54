// Handlebars types its runtime under a name that Node's ESM resolver does not accept.
declare module 'handlebars/dist/cjs/handlebars.runtime.js' {
  import Handlebars from 'handlebars';
  export default Handlebars;
}
