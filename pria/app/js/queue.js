/** Gives a function that runs tasks one at a time, so that replies arrive in the order asked. */
export function queue() {
  let last = Promise.resolve();
  return (task) => {
    const outcome = last.then(task);
    last = outcome.catch(() => {});
    return outcome;
  };
}
