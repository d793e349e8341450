package main

func Example() {
	main()
	// Output:
	// {editor PUT} true
	// {sly GET} true
	// {guest PUT} false
	// {greedy GET} is denied: the rule ran out of heap
	// {slow GET} is denied: the rule ran out of fuel
}
