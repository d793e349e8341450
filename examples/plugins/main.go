// Plugins is an HTTP server that runs its tenants' TypeScript modules. Who may upload is
// left to a proxy in front of it.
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

const (
	maxBody = 256 << 10
	maxWait = 10 * time.Second // waiting costs no fuel
)

type server struct {
	cores   semaphore
	tenants sync.Map // of *tenant, by name
}

func main() {
	address := flag.String("listen", "localhost:8080", "the address to serve on")
	flag.Parse()
	web := http.Server{Addr: *address, Handler: newServer(), ReadTimeout: maxWait}
	log.Fatal(web.ListenAndServe())
}

func newServer() http.Handler {
	// One core is kept from scripts: while all are busy, Go polls the network only every 10 ms.
	s := &server{cores: make(semaphore, max(1, runtime.GOMAXPROCS(0)-1))}
	mux := http.NewServeMux()
	mux.HandleFunc("PUT /{tenant}", s.upload)
	mux.HandleFunc("POST /{tenant}/{route}", s.call)
	return http.MaxBytesHandler(mux, maxBody)
}

func (s *server) upload(w http.ResponseWriter, r *http.Request) {
	t, _ := s.tenants.LoadOrStore(r.PathValue("tenant"), newTenant(s.cores))
	respond(w, r, t.(*tenant).install)
}

func (s *server) call(w http.ResponseWriter, r *http.Request) {
	respond(w, r, func(ctx context.Context, body []byte) (djs.Value, error) {
		t, found := s.tenants.Load(r.PathValue("tenant"))
		if !found {
			return djs.Value{}, errNoHandler
		}
		return t.(*tenant).handle(ctx, r.PathValue("route"), body)
	})
}

func respond(w http.ResponseWriter, r *http.Request, serve func(context.Context, []byte) (djs.Value, error)) {
	ctx, cancel := context.WithTimeout(r.Context(), maxWait)
	defer cancel()
	body, err := io.ReadAll(r.Body)
	var result djs.Value
	if err == nil {
		result, err = serve(ctx, body)
	}
	if err == nil {
		w.Header().Set("Content-Type", "application/json")
		err = json.NewEncoder(w).Encode(result)
	}
	if err != nil {
		http.Error(w, djs.Explain(err), status(err))
	}
}

func status(err error) int {
	switch {
	case errors.Is(err, errNoHandler):
		return http.StatusNotFound
	case errors.As(err, new(*djs.LimitError)):
		return http.StatusTooManyRequests
	}
	return http.StatusUnprocessableEntity
}
