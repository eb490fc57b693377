// The answer to an import cannot be fetched again, so Back and reload go to the import screen.

history.replaceState(null, "", location.pathname.replace(/\/sheet$/, ""));
