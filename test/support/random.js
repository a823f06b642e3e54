/** A Lehmer generator. Each call returns an integer below `limit`. */
export function createRandom(seed) {
  let state = seed * 7919;
  return (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
}
