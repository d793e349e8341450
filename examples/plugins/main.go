// Plugins is an HTTP server for its tenants' TypeScript modules. Who may upload is left to a proxy.
//
//	curl -T testdata/shop.ts localhost:8080/shop
//	curl -d '{"items": [{"price": 4, "count": 3}]}' localhost:8080/shop/total
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"log"
	"net/http"
	"runtime"
	"sync"
	"time"

	"github.com/djs-go/djs"
)

const maxBody, maxWait = 256 << 10, 10 * time.Second // waiting costs no fuel

func main() {
	address := flag.String("listen", "localhost:8080", "the address to serve on")
	flag.Parse()
	log.Fatal((&http.Server{Addr: *address, Handler: newServer(), ReadTimeout: maxWait}).ListenAndServe())
}

func newServer() http.Handler {
	// One core is kept from scripts: while all are busy, Go polls the network only every 10 ms.
	cores := &queue{free: max(1, runtime.GOMAXPROCS(0)-1)}
	var tenants sync.Map // of *tenant, by name
	mux := http.NewServeMux()
	mux.Handle("PUT /{tenant}", endpoint(func(ctx context.Context, r *http.Request, body []byte) (djs.Value, error) {
		t, _ := tenants.LoadOrStore(r.PathValue("tenant"), newTenant(cores))
		return t.(*tenant).install(ctx, body)
	}))
	mux.Handle("POST /{tenant}/{route}", endpoint(func(ctx context.Context, r *http.Request, body []byte) (djs.Value, error) {
		if t, found := tenants.Load(r.PathValue("tenant")); found {
			return t.(*tenant).handle(ctx, r.PathValue("route"), body)
		}
		return djs.Value{}, errNoHandler
	}))
	return http.MaxBytesHandler(mux, maxBody)
}

type endpoint func(ctx context.Context, r *http.Request, body []byte) (djs.Value, error)

func (serve endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), maxWait)
	defer cancel()
	body, err := io.ReadAll(r.Body)
	var result djs.Value
	if err == nil {
		result, err = serve(ctx, r, body)
	}
	if err == nil {
		w.Header().Set("Content-Type", "application/json")
		err = json.NewEncoder(w).Encode(result)
	}
	switch {
	case errors.Is(err, errNoHandler):
		http.Error(w, djs.Explain(err), http.StatusNotFound)
	case errors.As(err, new(*djs.LimitError)):
		http.Error(w, djs.Explain(err), http.StatusTooManyRequests)
	case err != nil:
		http.Error(w, djs.Explain(err), http.StatusUnprocessableEntity)
	}
}
