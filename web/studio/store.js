// Keeps the work in this browser, so that it outlives a reload.

/** More would make each drop slow, and may pass the browser's quota. */
export const mostBytesKept = 256 * 2 ** 20;

/** @typedef {{files: FileSet, choices: Omit<Work, "files">, boot: Blob}} Stored */

/**
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<Result>} action
 * @returns {Promise<Result>}
 */
function transact(mode, action) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("lambent-studio");
    opening.onupgradeneeded = () => opening.result.createObjectStore("work");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("work", mode);
      const request = action(transaction.objectStore("work"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/**
 * Nothing, also where the browser allows no storage.
 * @template {keyof Stored} Key
 * @param {Key} key
 * @returns {Promise<Stored[Key] | undefined>}
 */
export const recall = (key) => transact("readonly", (store) => store.get(key)).catch(() => undefined);

/**
 * Stores all or none, and says which.
 * @param {Partial<Stored>} values
 */
export function keep(values) {
  const put = (/** @type {IDBObjectStore} */ store) => Object.entries(values).map(([key, value]) => store.put(value, key))[0];
  return transact("readwrite", put).then(() => true, () => false);
}

/** @type {FileSet | undefined} */
let keptFiles;

/**
 * Says whether the work will be there after a reload.
 * @param {Work} [work]
 */
export async function keepWork(work) {
  if (work && [...work.files.values()].reduce((sum, file) => sum + file.size, 0) <= mostBytesKept) {
    const { files, ...choices } = work;
    if (await keep(files === keptFiles ? { choices } : { choices, files })) {
      keptFiles = files;
      return true;
    }
  }
  keptFiles = undefined;
  await keep({ choices: undefined, files: undefined });
  return false;
}

/** @returns {Promise<Work | undefined>} */
export async function recallWork() {
  const [files, choices] = await Promise.all([recall("files"), recall("choices")]);
  return files && choices && { ...choices, files };
}

/**
 * The mark outlives the page only if the browser kills it, for want of memory. A reload must not meet the same end.
 * @param {boolean} isBuilding
 */
export function markBuilding(isBuilding) {
  try {
    sessionStorage.setItem("lambent-building", String(isBuilding));
  } catch {
    // Where there is no storage, no work comes back either.
  }
}

/** Ask only if there is work to recall, and so storage. */
export const wasKilledBuilding = () => sessionStorage.getItem("lambent-building") === "true";
